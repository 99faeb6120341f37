"""A request goes in and a reply comes out, for any course and any host. No thread or clock stands in between."""
