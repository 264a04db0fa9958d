"""One list of blocks, laid out twice: as plain text, and as HTML for mail programs."""
