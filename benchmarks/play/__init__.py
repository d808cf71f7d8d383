"""Tables in a fight, whose clients send what the page sends."""
