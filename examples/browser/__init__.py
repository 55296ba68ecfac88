"""The engine under Pyodide, in a page and in Node."""
