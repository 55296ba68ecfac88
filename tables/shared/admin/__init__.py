"""What every feature's admin pages are built from. `console.admin.site` registers those pages."""
