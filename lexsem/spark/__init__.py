"""The only package that imports pyspark: the session, the jobs, and their writing."""
