"""The admin site, the audit, notices and cleaning up."""
