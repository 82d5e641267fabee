"""From a channel's update to a request, and from a request to the table or the person that it concerns."""
