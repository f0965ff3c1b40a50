# Both papers with their own settings. docs/papers.md lists what is assumed. This wants a GPU.
results: results/paper

translit:
  hy:
    train: wikipedia:hywiki
    # Fiction and other prose, from UD Armenian ArmTDP (Yavrumyan et al., CC BY-SA 4.0).
    valid:
      path: https://raw.githubusercontent.com/UniversalDependencies/UD_Armenian-ArmTDP/90fe19c2cc3942c4ab53c08e8aa09770c1177ab3/hy_armtdp-ud-dev.conllu
      sha256: 968d15cd466d4601dea675b135f4ba7b72cd94e30c67b408c26f69fb463f8788
    # The paper's 33% holds for each training window, which its recipe checks, and not for lines.
    filter: {native_share: 0}
    systems: [rules, paper]

translate:
  ru-vi:
    train: opus:TED2020
    filter: {min_tokens: 10, max_tokens: 30, final_punctuation: true, words_only: true}
    split: {sizes: [47750, 1500, 1500]}
    systems: [mixed, subtoken, decomposed, sublemma]
