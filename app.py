"""The app. Streamlit frames each page of `pages/`, and the site's routes answer the page's requests."""

import streamlit as st

from bayesviz.hosts.streamlit import Website

site = Website(pages="pages")
app = st.App(lambda: site.show(), routes=site.routes(), middleware=site.middleware())
