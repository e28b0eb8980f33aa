"""Words in and words out: what an utterance means, whether a guess is right, and how text is said."""
