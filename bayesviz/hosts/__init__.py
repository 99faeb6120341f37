"""What carries requests to the engine: Streamlit, and the offline file. Threads and clocks live here."""
