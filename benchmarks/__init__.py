"""Measurements of lemmacheck, alone and beside other tools. Run each module from the root of the repository."""
