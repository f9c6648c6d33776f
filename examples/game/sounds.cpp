#include "sounds.hpp"

Sounds::Sounds(const pliant::Rig& rig) {
  for (int sound = 0; sound < rig.count(pliant::Kind::sound); ++sound) {
    voices_.push_back(open(rig.sound(sound)));
  }
}

Sounds::Voice Sounds::open(std::span<const std::byte> wav) {
  Voice voice;
  SDL_AudioSpec format;
  Uint8* samples = nullptr;
  Uint32 size = 0;
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) &&
      SDL_LoadWAV_IO(SDL_IOFromConstMem(wav.data(), wav.size()), true, &format, &samples, &size)) {
    voice.samples.assign(samples, samples + size);
    SDL_free(samples);
    voice.stream.reset(
        SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, nullptr, nullptr),
        SDL_DestroyAudioStream);
  }
  if (!voice.stream || !SDL_ResumeAudioStreamDevice(voice.stream.get())) {
    SDL_Log("a sound won't play: %s", SDL_GetError());
  }
  return voice;
}

void Sounds::play(std::span<const pliant::Event> events) {
  for (const pliant::Event& event : events) {
    if (event.sound >= 0 && voices_[event.sound].stream) {
      Voice& voice = voices_[event.sound];
      voice.loops = event.kind == pliant::EventKind::ambient;
      SDL_ClearAudioStream(voice.stream.get());
      SDL_SetAudioStreamGain(voice.stream.get(), event.volume);
      SDL_PutAudioStreamData(voice.stream.get(), voice.samples.data(), voice.samples.size());
    }
  }
  for (const Voice& voice : voices_) {
    const int size = static_cast<int>(voice.samples.size());
    if (voice.loops && SDL_GetAudioStreamQueued(voice.stream.get()) < size) {
      SDL_PutAudioStreamData(voice.stream.get(), voice.samples.data(), size);
    }
  }
}
