"""DINOv2-small in PyTorch, in an environment of its own. Each line of input asks for one timed pass."""

import sys
import time
from pathlib import Path

import numpy as np
import torch
from transformers import Dinov2Model

folder = Path(sys.argv[1])
model = Dinov2Model.from_pretrained("facebook/dinov2-small", use_safetensors=True).eval()
pictures = torch.from_numpy(np.load(folder / "pictures.npy"))
mean = torch.tensor([0.485, 0.456, 0.406])
deviation = torch.tensor([0.229, 0.224, 0.225])
for line in sys.stdin:
    wall = time.perf_counter()
    cpu = time.process_time()
    with torch.inference_mode():
        batches = (
            ((each / 255 - mean) / deviation).permute(0, 3, 1, 2) for each in pictures.split(int(line))
        )
        tokens = torch.cat([model(batch).last_hidden_state for batch in batches])
    times = (time.perf_counter() - wall, time.process_time() - cpu)
    np.save(folder / "tokens.npy", tokens.numpy())
    print(*times, flush=True)
