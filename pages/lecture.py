from bayesviz.ui import lecture_page

lecture_page.show()
