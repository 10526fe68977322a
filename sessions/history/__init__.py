"""Reading the log back: on pages, in searches, in downloads and in session reviews."""
