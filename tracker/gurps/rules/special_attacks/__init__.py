"""What innate attacks cost, how they reach their victims, and what they do besides their dice (B102-115)."""
