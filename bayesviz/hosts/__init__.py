"""The hosts, which connect the browser code to the engine: the Streamlit server, the notebook and the offline file.

The engine has no threads or clocks. All scheduling and all time limits are in this package.
"""
