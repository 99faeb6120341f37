"""The Streamlit pages. Nothing else imports Streamlit."""
