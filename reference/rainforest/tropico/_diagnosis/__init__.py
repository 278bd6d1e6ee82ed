"""From a wrong state of Tropico to the clause that was most likely misread."""
