"""The newest document from each player, and proof against anyone who signed two histories."""

from collections.abc import Iterable

from shutbox.language.messages import Explained, tr
from shutbox.web.rooms.document import Document, parse_document
from shutbox.web.rooms.reading import OtherVersion

_MOST_STRANGERS = 24
"""Anyone with the link can invent players. The host and known players are always kept."""


class DocumentStore:
    def __init__(self, host: str, reader: str, texts: Iterable[tuple[str, str]]) -> None:
        """`texts` are pairs of author and text, whose signatures have been checked."""
        self.host, self.reader = host, reader
        self.documents: dict[str, Document] = {}
        self.texts: dict[str, str] = {}
        self.contradictions: dict[str, str] = {}
        """For a player with two histories, the one that is not in `texts`."""
        self.other_version: dict[str, str] = {}
        for author, text in texts:
            self._receive(author, text)

    def _receive(self, author: str, text: str) -> None:
        """Anything unusable is ignored."""
        try:
            document = parse_document(text)
        except OtherVersion:
            if author == self.host or len(self.other_version) < _MOST_STRANGERS:
                self.other_version[author] = text
            return
        except ValueError:
            return
        held = self.documents.get(author)
        if held is None:
            wanted = self._has_space_for(author)
        else:
            goes_further, held_goes_further = document.extends(held), held.extends(document)
            if goes_further and held_goes_further:
                # They hold the same play. The text breaks a tie in the same way for everyone.
                wanted = (document.serial, text) > (held.serial, self.texts[author])
            else:
                wanted = goes_further
            if not goes_further and not held_goes_further:
                self.contradictions.setdefault(author, text)
        if wanted:
            self.documents[author], self.texts[author] = document, text

    def write(self, document: Document) -> None:
        """The reader's own next document, which must be one that the others will accept."""
        text = document.text()
        try:
            self.documents[self.reader] = parse_document(text)
        except ValueError as error:
            raise Explained(
                tr("This room can hold no more play, so please make a new one.")
            ) from error
        self.texts[self.reader] = text

    def held(self) -> list[tuple[str, str]]:
        """In the order of first hearing, so that receiving these again gives the same store."""
        return [*self.texts.items(), *self.contradictions.items(), *self.other_version.items()]

    def _has_space_for(self, author: str) -> bool:
        if len(self.texts) < _MOST_STRANGERS:
            return True
        known = self._known_players()
        return author in known or len(self.texts.keys() - known) < _MOST_STRANGERS

    def _known_players(self) -> set[str]:
        """The host, the reader, and whoever has been put in a match by a known player."""
        known: set[str] = set()
        to_visit = {self.host, self.reader}
        while to_visit:
            player = to_visit.pop()
            known.add(player)
            if player in self.documents:
                to_visit |= self.documents[player].named_players - known
        return known
