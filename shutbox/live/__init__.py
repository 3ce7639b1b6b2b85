"""The protocol for online play. The page does the sockets, the encryption and the signatures.

The glossary in docs/online.md explains the words used here.
"""
