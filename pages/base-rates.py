from bayesviz.hosts.streamlit import show

show("base-rates")
