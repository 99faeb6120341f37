from bayesviz.ui import lesson_page

lesson_page.show("overfitting")
