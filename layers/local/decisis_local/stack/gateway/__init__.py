"""What stands before the functions on AWS: CloudFront, API Gateway, and S3's signed URLs."""
