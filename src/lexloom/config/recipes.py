"""A system's settings, grouped by the stage that reads them."""

from typing import Literal

from pydantic import Field, model_validator

from lexloom.config.base import Settings


class Optimization(Settings):
    """Training settings of both branches."""

    steps: int | None = Field(None, ge=1)
    """The budget in steps. Setting it clears `passes`."""
    passes: float | None = Field(None, gt=0)
    """The budget in passes over the training set. Setting it clears `steps`."""
    min_steps: int = Field(1, ge=1)
    """The fewest steps that `passes` gives, for small corpora."""
    max_steps: int | None = Field(None, ge=1)
    """The most steps that `passes` gives, for large corpora."""
    batch: int = Field(64, ge=1)
    """Sentence pairs or windows a step."""
    optimizer: Literal["adagrad", "adam", "lazy_adam", "muon"] = "adam"
    """`lazy_adam` moves only the embeddings that a batch uses. `muon` leaves all but hidden matrices to Adam."""
    learning_rate: float = Field(0.001, gt=0)
    """The peak rate, or the scale of `noam`."""
    schedule: Literal["constant", "noam", "linear"] = "constant"
    """`linear` warms up, for a tenth of the budget at most, and then decays to zero."""
    warmup: int = Field(1, ge=1)
    """Warm-up steps."""
    weight_decay: float = Field(0, ge=0)
    """Decoupled decay of the hidden matrices, with `muon`."""
    clip: float | None = Field(None, gt=0)
    """The largest gradient norm."""
    save_every: int | None = Field(None, ge=1)
    """Steps between the sweep's checkpoints. A fifth of the budget by default; the last step is always kept."""
    seed: int = Field(1, ge=0)
    """Seeds weights, batches and dropout."""

    @model_validator(mode="after")
    def _has_budget(self) -> "Optimization":
        if self.steps is None and self.passes is None:
            raise ValueError("give a budget: `steps` or `passes`")
        if self.optimizer == "lazy_adam" and (self.clip or getattr(self, "tied", False)):
            raise ValueError("`lazy_adam` works with neither `clip` nor `tied`; use `adam`")
        return self


class TaggerTraining(Optimization):
    """The tagger, and what it is trained on."""

    width: int = Field(1024, ge=1)
    """Units of each LSTM, and of the dense layer that merges the two directions."""
    depth: int = Field(2, ge=0)
    """BiLSTM layers. With 0 nothing is trained, and each spelling gets its likeliest letter."""
    shortcut: bool = True
    """Concatenate the input before the softmax."""
    embedding: int = Field(0, ge=0)
    """The size of a learned input embedding; 0 for one-hot input."""
    window: int = Field(30, ge=8, le=1000)
    """Characters in a training window."""
    window_native_share: float = Field(0.33, ge=0, le=1)
    """A window with a lower share of the language's letters is not trained on."""
    punctuation: int = Field(8, ge=1)
    """How many of the corpus's commonest other characters, the space among them, join the input vocabulary."""
    habits: bool = False
    """Train on the language's styles and habits and on foreign words, and take case from the input."""


class TaggerDecoding(Settings):
    """How a tagger's labels become text."""

    lexicon: bool = False
    """Combine the tagger with the lexicon and word statistics. Needs `habits`."""
    context: int = Field(1, ge=0)
    """With `lexicon`: words that the tagger reads on each side of a word that the lexicon leaves open."""
    doubt: float = Field(0.03, ge=0, le=1)
    """With `lexicon`: a word skips the tagger if its other readings are less likely than this. 0 skips none."""


class TranslitRecipe(TaggerTraining, TaggerDecoding):
    @model_validator(mode="after")
    def _lexicon_needs_habits(self) -> "TranslitRecipe":
        if self.lexicon and not (self.habits and self.depth):
            raise ValueError("`lexicon` needs `habits: true` and a `depth` of 1 or more")
        return self


class Segmentation(Settings):
    """How sentences become units."""

    unit: Literal["word", "lemma"] = "word"
    """What is cut into source pieces."""
    source_merges: int = Field(10000, ge=0)
    """BPE merges on the source side; 0 keeps units whole."""
    target_merges: int = Field(10000, ge=0)
    """BPE merges on the target side; 0 keeps words whole."""
    max_vocabulary: int = Field(50000, ge=10)
    """The most entries in one vocabulary; rarer ones become `<unk>`."""
    max_unknown: float = Field(0.5, ge=0, le=1)
    """Stop if a larger share of the validation set's units is unknown."""
    placeholders: bool = False
    """Carry numbers, addresses and words in another script to the output through placeholders."""


class TransformerTraining(Optimization):
    """The Transformer."""

    factors: list[Literal["tag", "pos", "morphology", "dependency", "lemma"]] = []
    """What is concatenated to each piece's embedding: 11, 22, 22, 22 and 48 of every 256 dimensions."""
    width: int = Field(256, ge=16)
    """The size of the hidden states."""
    heads: int = Field(8, ge=1)
    """Attention heads."""
    feed_forward: int = Field(512, ge=1)
    """The inner size of the feed-forward layers."""
    encoder_layers: int = Field(6, ge=1)
    """Encoder layers."""
    decoder_layers: int = Field(6, ge=1)
    """Decoder layers."""
    tied: bool = False
    """Share the target embedding with the output layer."""
    dropout: float = Field(0.1, ge=0, lt=1)
    """Dropout on embeddings and on each sublayer's output."""
    inner_dropout: float = Field(0.1, ge=0, lt=1)
    """Dropout on attention weights and inside the feed-forward layers."""
    label_smoothing: float = Field(0.1, ge=0, lt=1)
    """The share of each target's probability that is spread over the vocabulary."""
    random_batches: bool = False
    """Draw each batch at random. Batches of like length give short sentences, and so their ends, too much weight."""
    zero_start: bool = False
    """Start each sublayer's last matrix at zero, so that the layers begin by passing their input on."""

    @model_validator(mode="after")
    def _fits(self) -> "TransformerTraining":
        if self.width % self.heads or self.width % 2:
            raise ValueError("`width` must be even and a multiple of `heads`")
        if len(set(self.factors)) < len(self.factors):
            raise ValueError("a factor is listed twice")
        return self


class BeamSearch(Settings):
    """How translations are decoded."""

    beam: int = Field(5, ge=1, le=64)
    """The beam's width."""
    length_penalty: float = Field(0, ge=0)
    """Scores are divided by the length to this power."""
    allow_unknown: bool = True
    """Let the output hold `<unk>`."""
    split_sentences: bool = False
    """Translate each sentence of a line by itself."""


class TranslateRecipe(Segmentation, TransformerTraining, BeamSearch):
    @property
    def annotated(self) -> bool:
        return self.unit == "lemma" or bool(set(self.factors) - {"tag"})


class Outside(Settings):
    """A system that is scored but not trained."""

    model: str | None = None
    """A trained model's folder, or a shipped language."""
    outputs: dict[str, str] = {}
    """Another system's output file for each set that it is scored on, one line for each line of the set."""

    @model_validator(mode="after")
    def _one_of_them(self) -> "Outside":
        if bool(self.model) == bool(self.outputs):
            raise ValueError("give either `model` or `outputs`")
        return self


Recipe = TranslitRecipe | TranslateRecipe | Outside
