"""Reports as Discord messages. The only place that writes Markdown."""
