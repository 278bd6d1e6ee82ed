"""The rules of Costa Rica and Tropico, one pure function a clause.

Programs should import `rainforest`. The clause ids here are permanent; the function names are not.
"""
