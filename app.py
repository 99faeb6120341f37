"""The home page. Streamlit finds the other pages in `pages/`."""

from bayesviz.hosts.streamlit import show

show()
