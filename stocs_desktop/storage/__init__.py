"""The campaign file. The only importer of SQLAlchemy."""
