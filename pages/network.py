from bayesviz.hosts.streamlit import show

show("network")
