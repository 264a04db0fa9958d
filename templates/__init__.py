"""Report templates, scripts and fonts. Installed as `pbem_templates`."""
