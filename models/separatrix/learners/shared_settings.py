"""The parameters that many or all learners have."""

from separatrix.parameters import Choice, Start, Switch, Whole

START = Start(
    name="start",
    label="Start w, b",
    help="The weights at step 0: zero, random, or typed as w₁, w₂, …, b.",
    default="zero",
)
STANDARDISE = Switch(
    name="standardise",
    label="Standardise",
    help="Train on inputs with mean 0 and spread 1. Weights are still given in the data's units.",
    default=False,
    rare=True,
)
_STRATEGIES = {
    "joint": "K functions",
    "one-vs-one": "One vs one",
    "one-vs-rest": "One vs rest, K − 1",
    "one-vs-rest-k": "One vs rest, K",
}
COMMON = (
    Choice(
        name="ties",
        label="Tied votes",
        help="Leave a tied vote undecided, or give it to the class with the highest score.",
        default="undecided",
        options={"undecided": "Undecided", "score": "By score"},
        needs=("multiclass", "one-vs-one", "one-vs-rest", "one-vs-rest-k"),
        many_classes_only=True,
    ),
    Whole(
        name="steps",
        label="Step limit",
        help="Training stops after this many steps.",
        default=10_000,
        low=0,
        high=10**9,
        rare=True,
    ),
    Whole(
        name="seed",
        label="Seed",
        help="Fixes every random choice.",
        default=0,
        low=0,
        high=2**32 - 1,
        rare=True,
    ),
)


def multiclass_parameter(has_joint_form: bool) -> Choice:
    options = {
        name: title for name, title in _STRATEGIES.items() if has_joint_form or name != "joint"
    }
    return Choice(
        name="multiclass",
        label="Many classes",
        help="How more than two classes are told apart.",
        default=next(iter(options)),
        options=options,
        many_classes_only=True,
    )
