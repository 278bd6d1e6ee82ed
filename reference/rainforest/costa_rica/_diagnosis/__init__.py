"""From a wrong state of Costa Rica to the clause that was most likely misread."""
