"""The engine turns a request into a reply, for any course and any host. It uses no threads and no clocks."""
