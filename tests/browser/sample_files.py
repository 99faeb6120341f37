"""Files that several browser tests upload."""

# Russian names, with semicolons between the columns and decimal commas.
FLOWERS = "длина;ширина;вид\n" + "".join(f"{i % 7},5;{i % 5},25;{'роза' if i % 2 else 'мак'}\n" for i in range(30))
