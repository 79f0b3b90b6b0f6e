"""Forces to and from spreadsheets: CSV, XLSX and pasted cells."""
