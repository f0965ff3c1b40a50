"""Lemmas, parts of speech, morphology and dependency labels, from Stanza or natasha."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from lexloom.errors import LexloomError
from lexloom.translate.words import Word, plain_words

Annotator = Callable[[Sequence[str]], list[list[Word]]]
"""Takes sentences that are normalized and not empty."""

STANZA_PROCESSORS = "tokenize,pos,lemma,depparse"  # Stanza adds `mwt` where a language needs it.


def load_annotator(
    name: str, language: str, models: Path | None, syntax: bool = True, device: str = "cpu"
) -> Annotator:
    if name == "natasha":
        return NatashaAnnotator(syntax)
    return StanzaAnnotator(language, models, syntax, device)


def download_stanza(language: str, site: str | None, folder: Path) -> None:
    import stanza

    where = {"resources_url": site.rstrip("/")} if site else {}
    try:
        stanza.download(language, model_dir=str(folder), processors=STANZA_PROCESSORS, **where)
    except (OSError, ValueError) as error:
        raise LexloomError(f"cannot download Stanza's models for '{language}': {error}") from None


class StanzaAnnotator:
    def __init__(self, language: str, models: Path | None, syntax: bool, device: str) -> None:
        import stanza

        models = models or Path(stanza.resources.common.DEFAULT_MODEL_DIR)
        processors = STANZA_PROCESSORS if syntax else STANZA_PROCESSORS.removesuffix(",depparse")
        try:
            self.pipeline = stanza.Pipeline(
                language,
                dir=str(models),
                processors=processors,
                tokenize_no_ssplit=True,
                download_method=None,
                device=device,
                logging_level="ERROR",
            )
        except (OSError, ValueError, KeyError) as error:
            raise LexloomError(
                f"Stanza's models for '{language}' do not load from {models} ({error}). Get them with "
                f"stanza.download('{language}'), or point STANZA_RESOURCES_DIR at them"
            ) from None

    def __call__(self, sentences: Sequence[str]) -> list[list[Word]]:
        return [
            [
                Word(
                    token.start_char,
                    *map(_label, (word.text, word.lemma or word.text, word.upos, word.feats, word.deprel)),
                )
                for token in document.iter_tokens()
                for word in token.words
            ]
            for document in self.pipeline.bulk_process(list(sentences))
        ]


def _label(text: str | None) -> str:
    return (text or "_").replace(" ", "_")


class NatashaAnnotator:
    def __init__(self, syntax: bool) -> None:
        import natasha
        import pymorphy3
        from natasha.morph.lemma import lemmatize
        from natasha.morph.vocab import MorphForm
        from threadpoolctl import ThreadpoolController

        embedding = natasha.NewsEmbedding()
        self.tagger = natasha.NewsMorphTagger(embedding)
        self.parser = natasha.NewsSyntaxParser(embedding) if syntax else None
        analyzer = pymorphy3.MorphAnalyzer()  # natasha's own vocabulary needs the abandoned pymorphy2.

        @lru_cache(maxsize=50_000)
        def forms(word: str) -> list[Any]:
            return [MorphForm(*parse) for parse in analyzer.parse(word)]

        @lru_cache(maxsize=200_000)
        def describe(word: str, pos: str, features: tuple[tuple[str, str], ...]) -> tuple[str, str, str]:
            morphology = "|".join(f"{name}={value}" for name, value in sorted(features))
            return lemmatize(forms, word, pos, dict(features)), pos, morphology or "_"

        self.describe = describe
        self.thread_pools = ThreadpoolController()

    def __call__(self, sentences: Sequence[str]) -> list[list[Word]]:
        # Its products are small: more BLAS threads only fight the other workers, at several times the cost.
        with self.thread_pools.limit(limits=1, user_api="blas"):
            return self._annotate(sentences)

    def _annotate(self, sentences: Sequence[str]) -> list[list[Word]]:
        words = [plain_words(sentence) for sentence in sentences]
        order = sorted(range(len(words)), key=lambda index: len(words[index]))  # Like lengths need little padding.
        texts = [[word.text for word in words[index]] for index in order]
        for index, markup in zip(order, self.tagger.map(texts), strict=True):
            words[index] = [
                Word(word.start, word.text, *self.describe(word.text, token.pos, tuple(token.feats.items())))
                for word, token in zip(words[index], markup.tokens, strict=True)
            ]
        for index, markup in zip(order, self.parser.map(texts), strict=True) if self.parser else ():
            words[index] = [
                Word(*word[:-1], token.rel) for word, token in zip(words[index], markup.tokens, strict=True)
            ]
        return words
