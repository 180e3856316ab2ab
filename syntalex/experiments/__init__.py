"""Jobs that train and measure."""
