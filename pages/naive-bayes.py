from bayesviz.hosts.streamlit import show

show("naive-bayes")
