"""Reading and writing files safely: text, TOML, sealed files and databases."""
