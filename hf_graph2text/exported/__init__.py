"""Models as ONNX, which generate and judge without PyTorch."""
