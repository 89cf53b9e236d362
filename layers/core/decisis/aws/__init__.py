"""AWS services, blind to features. This is the only package that imports boto3."""
