"""One reader for every table: source -> layout -> columns -> roles -> dataset."""
