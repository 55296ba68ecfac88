"""Reading the files that a club imports. Nothing here touches the database."""
