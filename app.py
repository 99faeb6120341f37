"""The home page. Streamlit finds the other pages in `pages/`."""

from bayesviz.ui import home

home.show()
