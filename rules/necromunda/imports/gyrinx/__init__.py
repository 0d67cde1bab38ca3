"""A gang's page on Gyrinx, pasted or saved, in each layout that the site has."""
