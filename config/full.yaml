# Armenian Wikipedia and TED2020, with the recipes that we recommend. config/README.md explains each key.
results: results/full

translit:
  hy:
    train: wikipedia:hywiki
    # Fiction and other prose, from UD Armenian ArmTDP (Yavrumyan et al., CC BY-SA 4.0).
    valid:
      path: https://raw.githubusercontent.com/UniversalDependencies/UD_Armenian-ArmTDP/90fe19c2cc3942c4ab53c08e8aa09770c1177ab3/hy_armtdp-ud-dev.conllu
      sha256: 968d15cd466d4601dea675b135f4ba7b72cd94e30c67b408c26f69fb463f8788
    foreign: wikipedia:simplewiki
    systems: [rules, best]

translate:
  ru-vi:
    train: opus:TED2020
    systems: [best]
