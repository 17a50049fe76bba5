"""Results for people: the HTML report, and the lexicon as a spreadsheet."""
