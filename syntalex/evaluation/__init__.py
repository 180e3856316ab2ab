"""Jobs that measure and explain, each giving a report."""
