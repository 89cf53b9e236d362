"""What moto 5.2.7 lacks to stand in for AWS under concurrent requests.

This is the only package that knows moto's insides, which is why the project pins that release.
"""
