"""The shapes of requests and responses. A response is built from the same data as its page."""
