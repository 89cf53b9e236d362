"""Apps whose manifest a third party hosts, installed with the rights that an owner approved."""
