from bayesviz.hosts.streamlit import show

show("bandits")
