"""What a seat is sent: text, HTML, JSON and pictures, made from its view alone."""
