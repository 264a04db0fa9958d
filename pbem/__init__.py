"""A play-by-email referee for hidden-movement tank battles."""
