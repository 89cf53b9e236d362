"""The OAuth 2.1 server. Authlib runs the protocol; these modules give it records, pages and our policy."""
