"""The template's stack on moto, to test the AWS adapters, the roles and what AWS's failures do."""
