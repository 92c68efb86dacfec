"""Constants that the program no longer needs."""

from algorithms import METHODS

LEVELLED_KINDS = "textbook", "calibrated"
ORIENTATION_TAG = 0x0112
UNLEVELLED_TIERS = "Borderline: it is under twice the limit.", "A clear case: it is over twice the limit."
TRANSFORMS = {
    "log": "the natural logarithm",
    "snv": "the standard normal variate (Barnes, Dhanoa and Lister 1989)",
    "savgol": (
        "a Savitzky–Golay filter (Savitzky and Golay 1964; "
        "window {window}, order {order}, derivative {derivative})"
    ),
}
REFERENCES = {
    "snv": "Barnes, Dhanoa and Lister (1989), Standard normal variate transformation and de-trending of "
    "near-infrared diffuse reflectance spectra, Applied Spectroscopy 43, 772-777.",
    "savgol": "Savitzky and Golay (1964), Smoothing and differentiation of data by simplified least squares "
    "procedures, Analytical Chemistry 36, 1627-1639.",
    "textbook": str(METHODS["robpca"].citation),
    "adjusted boxplot": "Hubert, Rousseeuw and Verdonck (2009), "
    "Robust PCA for skewed data and its outlier map, "
    "Computational Statistics and Data Analysis 53, 2264-2274.",
}
